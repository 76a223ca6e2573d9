# Types the README's first commands as a new user would. The runner has no hypervisor, so no lab can come up.
# Each command must get as far as lab's own message, which shows that it ran and that its arguments arrived.
function Get-Expected($command) {
  switch -Regex ($command) {
    ' up$' { @{ Status = 3; Text = 'VirtualBox' } }
    ' link$' { @{ Status = 0; Text = 'command is now in' } }
    ' plan ' { @{ Status = 0; Text = 'cp1' } }
    default { @{ Status = 2; Text = 'There is no lab' } }
  }
}

$readme = Get-Content README.md -Raw -Encoding UTF8
$block = [regex]::Match($readme, '(?s)```powershell\r?\n(.*?)```')
if (-not $block.Success) { $block = [regex]::Match($readme, '(?s)```sh\r?\n(.*?)```') }
# Another job runs the tests.
$commands = @($block.Groups[1].Value -split '\r?\n' -replace '\s*#.*' | Where-Object { $_ -and $_ -notmatch ' test$' })
if ($commands.Count -eq 0) { throw 'README.md has no commands.' }
$commands += 'node lab.cjs link', 'lab plan flannel-3node', 'lab kubectl -- get nodes -o wide'

# With 'Stop', the first line on standard error would end this script.
$ErrorActionPreference = 'Continue'
$failures = 0
foreach ($command in $commands) {
  $expected = Get-Expected $command
  # Restricted is the default on Windows 10 and 11, and refuses npm.ps1. The runner's own policy allows it.
  $typed = [Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes("$command; exit `$LASTEXITCODE"))
  $output = powershell -NoProfile -ExecutionPolicy Restricted -OutputFormat Text -EncodedCommand $typed 2>&1 |
    ForEach-Object { "$_" } | Out-String
  Write-Output "PS> $command" $output
  if ($LASTEXITCODE -ne $expected.Status -or $output -notmatch $expected.Text) {
    Write-Output "::error::$command exited with $LASTEXITCODE. Expected $($expected.Status) and '$($expected.Text)'."
    $failures += 1
  }
}
exit $failures
