/** Runs the script that arrives on standard input. As an argument, sudo would copy it into the node's journal. */
export const SCRIPT_FROM_INPUT = 'exec bash -c "$(cat)" </dev/null';

/** Where nodes keep their programs, whatever sudo's own PATH is. */
export const NODE_PATH = '/opt/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
