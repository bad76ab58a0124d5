<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.werkbaum.Desktop</id>
  <name>Werkbaum</name>
  <summary>Break work down as text, and see what to do next</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Werkbaum edits work-breakdown trees written as plain text, beside a live diagram that shows
      the cheapest way to finish the plan and the next steps on it.
    </p>
    <p>
      Every edit is stored at once, in any number of windows. Plans can be files, published
      addresses, or documents that several people edit together.
    </p>
  </description>
  <launchable type="desktop-id">org.werkbaum.Desktop.desktop</launchable>
  <provides>
    <binary>werkbaum</binary>
    <mediatype>text/x-werkbaum</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.0.0" date="2026-12-31"/>
  </releases>
</component>
