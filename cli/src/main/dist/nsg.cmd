@echo off
rem The nsg command for Windows, run from the unpacked archive. JAVA_OPTS holds more options for the JVM.
setlocal
set "NSG_JAVA=java.exe"
if defined JAVA_HOME set "NSG_JAVA=%JAVA_HOME:"=%\bin\java.exe"

rem This prints a line that ends in the quoted version, and starts no JVM.
"%NSG_JAVA%" -fullversion 2>&1 | findstr /r /c:"version .2[5-9]" /c:"version .[3-9][0-9]" >nul
if errorlevel 1 goto no_java

"%NSG_JAVA%" "@%~dp0..\libexec\nsg.options" %JAVA_OPTS% -cp "%~dp0..\lib\*" io.github.nsg4j.cli.Main %*
exit /b %errorlevel%

:no_java
echo nsg needs Java 25 or later. Install it from https://adoptium.net, and set JAVA_HOME or PATH to it. 1>&2
exit /b 1
