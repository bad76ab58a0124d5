; A per-user installer. makensis is given VERSION, FILES (a directory) and OUTPUT.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "Werkbaum"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Werkbaum"

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Werkbaum"
!define WINDOW "$INSTDIR\werkbaum-window.exe"

!include MUI2.nsh
!define MUI_ICON "werkbaum.ico"
!define MUI_UNICON "werkbaum.ico"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE Polish
!insertmacro MUI_LANGUAGE Russian
!insertmacro MUI_LANGUAGE Hindi
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_LANGUAGE Japanese

!macro AnnounceFileTypes
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
  SetOutPath "$INSTDIR"
  File "${FILES}/werkbaum-window.exe"
  File "${FILES}/werkbaum.exe"
  File /oname=LICENSE.txt "../../LICENSE"
  File "../../assets/NOTICES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Werkbaum.lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\.werkbaum" "" "Werkbaum.Plan"
  WriteRegStr HKCU "${CLASSES}\Werkbaum.Plan" "" "Werkbaum plan"
  WriteRegStr HKCU "${CLASSES}\Werkbaum.Plan\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Werkbaum.Plan\shell\open\command" "" '"${WINDOW}" --launcher "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Werkbaum"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "${WINDOW},0"
  WriteRegStr HKCU "${UNINSTALL}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
SectionEnd

; Only what was installed goes, by name. The profile stays.
Section Uninstall
  Delete "${WINDOW}"
  Delete "$INSTDIR\werkbaum.exe"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Werkbaum.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.werkbaum" ""
  StrCmp $0 "Werkbaum.Plan" 0 +2
    DeleteRegKey HKCU "${CLASSES}\.werkbaum"
  DeleteRegKey HKCU "${CLASSES}\Werkbaum.Plan"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro AnnounceFileTypes
SectionEnd
