; The installer is for one user, and needs no administrator. scripts/package-windows defines VERSION, OUTPUT,
; FILES (the folder to install) and REMOVALS (a script that deletes each of those files).

Target amd64-unicode
Name "Skerry"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10
SetCompressor /SOLID lzma
BrandingText "Skerry ${VERSION}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Skerry"
!define LINK_KEY "Software\Classes\skerry"
; A link is a stranger's text. After "--", nothing in it is taken for an option, even if it closes the quotes.
!define LINK_COMMAND '"$INSTDIR\skerry.exe" -- "%1"'

InstallDir "$LOCALAPPDATA\Programs\Skerry"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "skerry.ico"
!define MUI_UNICON "skerry.ico"
!define MUI_FINISHPAGE_TEXT "Skerry is installed, and a skerry:// invite now opens it."
!define MUI_FINISHPAGE_RUN "$INSTDIR\skerry.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Skerry will be removed. Your profile and your saved worlds are kept."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program's file cannot be opened for writing, and could be neither replaced nor removed.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close ${program}, which is running." /SD IDCANCEL IDCANCEL`
      Abort "${program} is running."
    ${EndIf}
  ${Loop}
!macroend

Section
  !insertmacro WaitUntilClosed skerry.exe
  !insertmacro WaitUntilClosed skerry-server.exe
  ; The game loads every data file that it finds, so those of an earlier release must go.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" "InstallLocation"
  ${If} $0 == $INSTDIR
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${FILES}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Skerry.lnk" "$INSTDIR\skerry.exe"

  WriteRegStr HKCU "${LINK_KEY}" "" "URL:Skerry invite"
  WriteRegStr HKCU "${LINK_KEY}" "URL Protocol" ""
  WriteRegStr HKCU "${LINK_KEY}\DefaultIcon" "" '"$INSTDIR\skerry.exe",0'
  WriteRegStr HKCU "${LINK_KEY}\shell\open\command" "" '${LINK_COMMAND}'

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Skerry"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\skerry.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The Skerry project"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

; Only what was installed is removed, because the user may have chosen a folder that holds other things.
Section "Uninstall"
  !insertmacro WaitUntilClosed skerry.exe
  !insertmacro WaitUntilClosed skerry-server.exe
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"

  ; A later installation in another folder may have taken over the link and the Start menu's entry.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" "InstallLocation"
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\Skerry.lnk"
    DeleteRegKey HKCU "${LINK_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
  ${EndIf}
SectionEnd
