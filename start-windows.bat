@echo off
rem Double-click to start Narosia. Any arguments go to the `narosia` command.
setlocal DisableDelayedExpansion

set "LAUNCHER=%~dp0narosia_site\launcher.py"
if not exist "%LAUNCHER%" goto not_extracted

rem Some of what Narosia needs is not built for ARM or 32-bit Python.
set "CHECK=import sys, sysconfig; sys.exit(sys.version_info < (3, 11) or sysconfig.get_platform() != 'win-amd64')"
set "PYTHON=py -3"
%PYTHON% -c "%CHECK%" 2>nul && goto run
set "PYTHON=python"
%PYTHON% -c "%CHECK%" 2>nul && goto run
echo Narosia needs 64-bit Python 3.11 or later, and this computer has none or an older one.
echo Install it from https://www.python.org/downloads/windows/ and start Narosia again.
echo On an ARM computer too, choose the 64-bit installer, and remove any ARM64 Python.
goto failed

:run
%PYTHON% -I "%LAUNCHER%" %* && exit /b 0
echo Narosia has stopped, for the reason above.
goto failed

:not_extracted
echo Right-click the ZIP, choose Extract All, and start this file in the new folder.

:failed
pause
exit /b 1
