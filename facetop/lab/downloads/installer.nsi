; The installer and uninstaller. windows.py gives FOLDER, OUT, PICTURE, VERSION and SIZE_KB.
; Neither touches the user's data, which is in $LOCALAPPDATA\facetop.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define APPS "Software\Microsoft\Windows\CurrentVersion\Uninstall\facetop"
!define CLASSES "Software\Classes"
; pythonw opens no console.
!define WINDOWED "$INSTDIR\runtime\pythonw.exe"
; The new files wait here, so that an upgrade that fails leaves the old facetop whole.
!define NEW "$INSTDIR\facetop-new"
!define OLD "$INSTDIR\facetop-old"

Name "facetop"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\facetop"
InstallDirRegKey HKCU "${APPS}" "InstallLocation"
BrandingText "facetop ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "facetop"
VIAddVersionKey /LANG=0 "FileDescription" "facetop setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "The facetop authors, MIT licence"

!define MUI_ICON "${FOLDER}/facetop.ico"
!define MUI_UNICON "${FOLDER}/facetop.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(PlayNow)"
!define MUI_FINISHPAGE_RUN_FUNCTION Play
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "French"

!macro Text name english french
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_FRENCH} "${french}"
!macroend
!insertmacro Text Welcome \
  "Pull faces at your webcam, alone or at a party. No picture leaves this computer.$\n$\nfacetop is installed for you only, and needs no network. If you have it already, your players, decks and saved games are kept." \
  "Faites des grimaces à votre webcam, seul ou en groupe. Aucune image ne quitte cet ordinateur.$\n$\nfacetop s'installe pour vous seul et n'a pas besoin de réseau. Si vous l'avez déjà, vos joueurs, vos paquets et vos parties sont conservés."
!insertmacro Text Installed "facetop is in the Start menu." "facetop est dans le menu Démarrer."
!insertmacro Text PlayNow "Play now" "Jouer maintenant"
!insertmacro Text Summary "Grimace trainer and party referee" "Entraîneur de grimaces et arbitre de soirée"
!insertmacro Text Deck "facetop deck" "Paquet facetop"
!insertmacro Text DataStays \
  "Your players, decks and saved games stay in $LOCALAPPDATA\facetop. Delete that folder to erase them too." \
  "Vos joueurs, vos paquets et vos parties restent dans $LOCALAPPDATA\facetop. Supprimez ce dossier pour les effacer aussi."
!insertmacro Text StillOpen \
  "facetop is open. Close its window, then try again." \
  "facetop est ouvert. Fermez sa fenêtre, puis réessayez."
!insertmacro Text NoRoom \
  "facetop needs $1 MB, and the disk has $0 MB free. Free some room, then try again." \
  "facetop demande $1 Mo, et il reste $0 Mo sur le disque. Libérez de la place, puis réessayez."
!insertmacro Text NotOurs \
  "$INSTDIR holds another program's files. Choose an empty folder." \
  "$INSTDIR contient les fichiers d'un autre programme. Choisissez un dossier vide."
!insertmacro Text InUse \
  "Another program is using the files in $INSTDIR. Close it, then try again." \
  "Un autre programme utilise les fichiers de $INSTDIR. Fermez-le, puis réessayez."

!macro Stop text
  MessageBox MB_OK|MB_ICONSTOP "${text}" /SD IDOK
  SetErrorLevel 2
  Quit
!macroend

; A program that runs cannot be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${ElseIfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend
!macro WaitForFacetop
  !insertmacro WaitUntilClosed "${WINDOWED}"
  !insertmacro WaitUntilClosed "$INSTDIR\runtime\python.exe"
!macroend

; An antivirus holds new files for a moment, and their folder cannot be renamed meanwhile. $1 is 0 on success.
!macro Move from to
  ${For} $1 1 20
    ClearErrors
    Rename "${from}" "${to}"
    ${IfNot} ${Errors}
      StrCpy $1 0
      ${Break}
    ${EndIf}
    Sleep 500
  ${Next}
!macroend

Function Play
  SetOutPath "$PROFILE"
  Exec '"${WINDOWED}" -m facetop'
FunctionEnd

Function .onInstFailed
  SetOutPath "$TEMP"
  RMDir /r "${NEW}"
FunctionEnd

Section
  ; Both folders are deleted whole at an upgrade, so they must be ours.
  ${If} ${FileExists} "$INSTDIR\runtime"
  ${OrIf} ${FileExists} "$INSTDIR\licences"
    ${IfNot} ${FileExists} "$INSTDIR\facetop.ico"
      !insertmacro Stop "$(NotOurs)"
    ${EndIf}
  ${EndIf}
  !insertmacro WaitForFacetop
  RMDir /r "${NEW}"
  RMDir /r "${OLD}"
  ${GetRoot} "$INSTDIR" $0
  ${DriveSpace} "$0\" "/D=F /S=M" $0
  IntOp $1 ${SIZE_KB} / 1000
  ${If} $0 != ""
  ${AndIf} $0 < $1
    !insertmacro Stop "$(NoRoom)"
  ${EndIf}

  SetOutPath "$INSTDIR"
  File "${FOLDER}/facetop.ico"
  SetOutPath "${NEW}"
  File /r "${FOLDER}/runtime/*"
  SetOutPath "$INSTDIR"
  !insertmacro WaitForFacetop
  StrCpy $1 0
  ${If} ${FileExists} "$INSTDIR\runtime"
    !insertmacro Move "$INSTDIR\runtime" "${OLD}"
  ${EndIf}
  ${If} $1 = 0
    !insertmacro Move "${NEW}" "$INSTDIR\runtime"
  ${EndIf}
  ${If} $1 <> 0
    Rename "${OLD}" "$INSTDIR\runtime"
    RMDir /r "${NEW}"
    !insertmacro Stop "$(InUse)"
  ${EndIf}
  RMDir /r "${OLD}"
  RMDir /r "$INSTDIR\licences"
  File /r "${FOLDER}/licences"
  File "${FOLDER}/LICENCES.txt" "${FOLDER}/facetop.exe"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; A shortcut starts in this folder, which must not be one that an upgrade renames.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\facetop.lnk" "${WINDOWED}" "-m facetop" "$INSTDIR\facetop.ico" 0 SW_SHOWNORMAL "" "$(Summary)"

  WriteRegStr HKCU "${CLASSES}\.facedeck" "" "facetop.deck"
  WriteRegStr HKCU "${CLASSES}\facetop.deck" "" "$(Deck)"
  WriteRegStr HKCU "${CLASSES}\facetop.deck\DefaultIcon" "" "$INSTDIR\facetop.ico"
  WriteRegStr HKCU "${CLASSES}\facetop.deck\shell\open" "FriendlyAppName" "facetop"
  WriteRegStr HKCU "${CLASSES}\facetop.deck\shell\open\command" "" '"${WINDOWED}" -m facetop "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${APPS}" "DisplayName" "facetop"
  WriteRegStr HKCU "${APPS}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${APPS}" "DisplayIcon" "$INSTDIR\facetop.ico"
  WriteRegStr HKCU "${APPS}" "Publisher" "The facetop authors"
  WriteRegStr HKCU "${APPS}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${APPS}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${APPS}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${APPS}" "EstimatedSize" ${SIZE_KB}
  WriteRegDWORD HKCU "${APPS}" "NoModify" 1
  WriteRegDWORD HKCU "${APPS}" "NoRepair" 1
SectionEnd

Section Uninstall
  ; A copy of the uninstaller in another folder must delete nothing there.
  ${IfNot} ${FileExists} "$INSTDIR\facetop.ico"
    !insertmacro Stop "$(NotOurs)"
  ${EndIf}
  !insertmacro WaitForFacetop
  RMDir /r "$INSTDIR\runtime"
  RMDir /r "$INSTDIR\licences"
  RMDir /r "${NEW}"
  RMDir /r "${OLD}"
  Delete "$INSTDIR\LICENCES.txt"
  Delete "$INSTDIR\facetop.exe"
  Delete "$INSTDIR\uninstall.exe"
  ${IfNot} ${FileExists} "$INSTDIR\runtime"
    Delete "$INSTDIR\facetop.ico"
  ${EndIf}
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\facetop.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.facedeck" ""
  ${If} $0 == "facetop.deck"
    DeleteRegKey HKCU "${CLASSES}\.facedeck"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\facetop.deck"
  DeleteRegKey HKCU "${APPS}"
  ${un.RefreshShellIcons}
SectionEnd
