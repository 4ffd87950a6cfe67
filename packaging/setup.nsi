; The Windows installer, for one user and with no administrator. build_windows.py defines
; VERSION, FROZEN, SETUP and ICON. The player's data is elsewhere, and is never touched.

Unicode true
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define GAME "$INSTDIR\understudy-window.exe"
!define CLASSES "Software\Classes"
!define CARD "Understudy.Card"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Understudy"

Name "Understudy"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Understudy"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"
BrandingText "Understudy ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "setup-side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Understudy"
!define MUI_WELCOMEPAGE_TEXT "The arcade where anyone can teach an AI.$\n$\nThis installs it for you alone, and needs no administrator. If you have an earlier version, your games and agents are kept."
!define MUI_FINISHPAGE_TITLE "Ready to play"
!define MUI_FINISHPAGE_TEXT "Understudy is in your Start menu."
!define MUI_FINISHPAGE_RUN "${GAME}"
!define MUI_FINISHPAGE_RUN_TEXT "Play now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your games and agents stay in $LOCALAPPDATA\Understudy."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Please close Understudy first." /SD IDCANCEL IDCANCEL`
      Abort "Understudy is still open, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Before an upgrade too, so that nothing of the old version is left to be loaded.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${GAME}"
  !insertmacro WaitUntilClosed "$INSTDIR\understudy.exe"
  ${If} ${FileExists} "${GAME}"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${GAME}"
  Delete "$INSTDIR\understudy.exe"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FROZEN}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$PROFILE" ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\Understudy.lnk" "${GAME}"
  CreateShortcut "$SMPROGRAMS\Understudy command line.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR;%PATH%" & understudy --help'

  WriteRegStr HKCU "${CLASSES}\.understudy" "" "${CARD}"
  WriteRegStr HKCU "${CLASSES}\${CARD}" "" "Understudy agent card"
  WriteRegStr HKCU "${CLASSES}\${CARD}\DefaultIcon" "" "${GAME},0"
  WriteRegStr HKCU "${CLASSES}\${CARD}\shell\open\command" "" '"${GAME}" open "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Understudy"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${GAME},0"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Understudy.lnk"
  Delete "$SMPROGRAMS\Understudy command line.lnk"
  DeleteRegKey HKCU "${CLASSES}\.understudy"
  DeleteRegKey HKCU "${CLASSES}\${CARD}"
  DeleteRegKey HKCU "${LISTING}"
  ${un.RefreshShellIcons}
SectionEnd
