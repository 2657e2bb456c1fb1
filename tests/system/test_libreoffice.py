"""Files that real LibreOffice has saved in a German locale, and our export as it opens there."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import msgspec

from combat.files.rosters import writer
from combat.site.languages import voice
from rules.registry import RULESETS
from tests.rosters.reading import CLEAN, read, say
from tests.server import missing

GERMAN = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>de-DE</value></prop></item>
<item oor:path="/org.openoffice.Setup/Office">
<prop oor:name="ooSetupInstCompleted" oor:op="fuse"><value>true</value></prop></item>
</oor:items>"""

# Run by LibreOffice itself, so that it starts only once. Typing takes the locale's own forms.
MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script"
script:name="Module1" script:language="StarBasic"><![CDATA[
Function Setting(key, value)
  Dim made As New com.sun.star.beans.PropertyValue
  made.Name = key : made.Value = value : Setting = made
End Function

Sub Save(book, name, kind, options)
  book.storeToURL("{folder}/" & name, _
    Array(Setting("FilterName", kind), Setting("FilterOptions", options)))
End Sub

Sub Main
  hidden = Setting("Hidden", True)
  csv = "Text - txt - csv (StarCalc)"
  book = StarDesktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, Array(hidden))
  sheet = book.Sheets(0)
  rows = Split("{typed}", "#")
  For y = 0 To UBound(rows)
    cells = Split(rows(y), ";")
    For x = 0 To UBound(cells)
      sheet.getCellByPosition(x, y).FormulaLocal = cells(x)
    Next
  Next
  Save book, "windows.csv", csv, "59,34,1"
  Save book, "commas.csv", csv, "44,34,76"
  sheet.getCellRangeByName("C3").String = ""
  sheet.getCellRangeByName("C2:C3").merge(True)
  Save book, "saved.xlsx", "Calc MS Excel 2007 XML", ""
  Save book, "saved.ods", "calc8", ""
  Save book, "saved.xls", "MS Excel 97", ""
  book.close(True)
  For Each separator In Array("44", "59")
    book = StarDesktop.loadComponentFromURL("{folder}/export" & separator & ".csv", "_blank", 0, _
      Array(hidden, Setting("FilterName", csv), Setting("FilterOptions", separator & ",34,76")))
    Save book, "opened" & separator & ".fods", "OpenDocument Spreadsheet Flat XML", ""
    Save book, "opened" & separator & ".ods", "calc8", ""
    book.close(True)
  Next
End Sub
]]></script:module>"""
LIBRARIES = """<library:libraries xmlns:library="http://openoffice.org/2000/library">
<library:library library:name="Standard" library:link="false"/></library:libraries>"""
LIBRARY = """<library:library xmlns:library="http://openoffice.org/2000/library"
library:name="Standard"><library:element library:name="Module1"/></library:library>"""

TYPED = (
    "Name;Anzahl;Seite;Ausdauer;Rüstung;KF;Schaden;Versteckt",
    "Räuber;3;Wald;=2,5*2;1;0;W6;FALSCH",
    "Späherin;1;Wald;7;0;2;1W8+1;WAHR",
    "Großer Bär;1;Tiere;1.200;2;-1;2W6;FALSCH",
    "Halber;1;Tiere;2,5",
    "Fehler;1;Tiere;=1/0;1",
)
NAMES = ["=1+1", "+49 Jäger", "@Größe", "-Bär;=2*3"]
EXPORTED = [msgspec.structs.replace(read(CLEAN).figures[0], name=name) for name in NAMES]
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def saved_by_libreoffice(folder):
    program = shutil.which("soffice")
    if not program:
        missing("LibreOffice", "Install Debian's libreoffice-calc-nogui.")
    profile = folder / "profile"
    for name, content in {
        "registrymodifications.xcu": GERMAN,
        "basic/script.xlc": LIBRARIES,
        "basic/Standard/script.xlb": LIBRARY,
        "basic/Standard/Module1.xba": MACRO.format(folder=folder.as_uri(), typed="#".join(TYPED)),
    }.items():
        path = profile / "user" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")
    for separator in ",;":
        exported = writer.roster_csv(RULESETS["zones"], EXPORTED, voice("de"), separator)
        (folder / f"export{ord(separator)}.csv").write_bytes(exported)
    command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
    command.append("macro:///Standard.Module1.Main")
    subprocess.run(command, check=True, timeout=120, env=os.environ | {"LANG": "de_DE.UTF-8"})


def test_what_it_saves_imports_and_what_we_export_opens(tmp_path):
    saved_by_libreoffice(tmp_path)

    assert b'"2,5"' in (tmp_path / "commas.csv").read_bytes()
    for name in "windows.csv", "commas.csv", "saved.xlsx", "saved.ods", "saved.xls":
        figures, skipped = read((tmp_path / name).read_bytes())
        assert figures[:3] == read(CLEAN).figures, name
        assert skipped[0].row == 5, name
        assert "holds “#DIV/0!”" in say(skipped[1].reason), name

    for separator in "44", "59":
        opened = ElementTree.parse(tmp_path / f"opened{separator}.fods")
        cells = list(opened.iter(f"{TABLE}table-cell"))
        assert not any(f"{TABLE}formula" in cell.attrib for cell in cells)
        texts = {"".join(cell.itertext()).strip() for cell in cells}
        assert {"Rüstung", "'=1+1", "'+49 Jäger", "'@Größe"} <= texts
        assert read((tmp_path / f"opened{separator}.ods").read_bytes()) == (EXPORTED, [])
