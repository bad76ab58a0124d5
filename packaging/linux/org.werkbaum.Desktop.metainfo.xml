<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.werkbaum.Desktop</id>
  <name>Werkbaum</name>
  <summary>Break work down as text, and see what to do next</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Werkbaum runs a project from a plan in plain text. You break the work down as an outline,
      beside a live diagram. It shows what can start, who has how much left and when it will end,
      and writes the status report.
    </p>
    <p>
      Every edit is stored at once, in any number of windows. Plans can come from notes,
      spreadsheets and mind maps, live in git, or be edited by several people together.
    </p>
  </description>
  <launchable type="desktop-id">org.werkbaum.Desktop.desktop</launchable>
  <provides>
    <binary>werkbaum</binary>
    <mediatype>text/x-werkbaum</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.1.0" date="2027-01-01"/>
    <release version="1.0.0" date="2026-12-31"/>
  </releases>
</component>
