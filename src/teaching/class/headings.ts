// The column headings of course sites (Moodle, Canvas, Blackboard, Brightspace, Google Classroom) and of
// hand-made lists. Letter case, accents, spaces and punctuation do not matter.
import { fold } from './student.js';

/** If there are several id columns, the first kind in this list gives the id. */
export const ID_KINDS = ['studentNumber', 'id', 'userName'] as const;

const HEADINGS = {
  studentNumber: `
    ID number, ID no, SIS User ID, SIS ID, OrgDefinedId, Roll, Roll No, Roll Number, Reg No, Registration No,
    Registration Number, Enrollment No, Enrolment No, Enrollment Number, Admission No, Candidate Number,
    ID-Nummer, ID-Nr, Matr.-Nr., Mat.-Nr., Matr.-Nummer, Nummer (ID), Numer ID, Nr albumu, Numer albumu, Nr indeksu,
    Numéro d’identification, Numéro étudiant, Numéro d’étudiant, N° étudiant, N° d’étudiant, Code étudiant,
    Número de ID, Número ID, Número de identificación, Número de estudiante, Número de matrícula, Número de control,
    Número de cuenta, Número de identificação, Número de identificação (ID), Número de aluno, Codice identificativo,
    Numero di matricola, Număr ID, ID numeris, ID numarası, Öğrenci No, ID zenbakia, Индивидуальный номер,
    Індивідуальний номер, Αναγνωριστικός αριθμός, رقم المُعرَّف, 学号, 學號, 学籍番号, IDナンバ, ID 번호, 학번`,
  id: 'ID, Identifier, Identifiant, Identificador, Kennung, Numéro',
  userName: `
    User, Username, User ID, Login, Login ID, SIS Login, SIS Login ID, NetID, Benutzer, Benutzername, Anmeldename,
    Usuario, Nombre de usuario, Nom d’usuari, Nom d’utilisateur, Nome de usuário, Nome de utilizador, Gebruikersnaam,
    Användarnamn, Nume de utilizator, Kullanıcı adı, Логин, Ім’я входу, اسم المستخدم, 用户名, ユーザ名, 사용자 아이디`,
  email: `
    Courriel, Adresse de courriel, Adresse courriel, Adresse e-mail, Adresse mail, Dirección de correo,
    Dirección de correo electrónico, Adreça electrònica, Enderezo de correo, Endereço de e-mail, Indirizzo email,
    Adresa de e-mail, Adres e-mail, E-postadress, E-posta adresi, El. pašto adresas, Helbide elektronikoa,
    Адрес электронной почты, Електронна пошта, Διεύθυνση ηλε.ταχυδρομείου, عنوان البريد الإلكتروني, 电子邮件地址,
    メールアドレス, 이메일 주소`,
  given: `
    First, First name, Given name, Forename, Vorname, Prénom, Voornaam, Imię, Förnamn, Prenume, Adı, Vardas, Izena,
    Имя, Ім’я, Μικρό/Βαπτιστικό όνομα, الاسم الأول, 名, 이름`,
  family: `
    Last, Last name, Surname, Family name, Nachname, Familienname, Nom de famille, Apellido, Apellidos, Apelido,
    Apelidos, Cognoms, Cognome, Sobrenome, Achternaam, Nazwisko, Efternamn, Nume de familie, Soyadı, Pavardė,
    Abizena(k), Фамилия, Прізвище, Επίθετο, الاسم الأخير, 姓, 성`,
  fullName: `
    Full name, Student name, Name of student, Name of the student, User full name, Vollständiger Name, Nom complet,
    Nombre completo, Nome completo, Volledige naam, ФИО, 姓名, 氏名, 성명`,
  name: 'Name, Nom, Nombre, Nome, Naam, Student, Studentin, Étudiant, Estudiante, Alumno, Alumna',
  displayName: 'Display name',
};

export type Kind = keyof typeof HEADINGS;

const PATTERNS: [Kind, RegExp][] = [
  ['studentNumber', /^((student|studenten|etudiant|estudiante)(id|idnumber|idno|number|no|nr|nummer)|matri[ck]\w*)$/],
  ['email', /^((student)?e?mail(ad+ress?e?|id)?|correo\w*)$/],
];

/** A # at the end, as in "Student #", and the ° of "N°" mean "number". */
export function headingKey(cell: string): string {
  return fold(cell)
    .replace(/#$/, 'no')
    .replace('°', 'o')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

const KINDS = new Map(
  Object.entries(HEADINGS).flatMap(([kind, list]) =>
    list.split(',').map((heading) => [headingKey(heading), kind as Kind] as const),
  ),
);

export function kindOf(cell: string): Kind | undefined {
  const key = headingKey(cell);
  return KINDS.get(key) ?? PATTERNS.find(([, pattern]) => pattern.test(key))?.[0];
}
