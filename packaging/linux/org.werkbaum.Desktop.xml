<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-werkbaum">
    <comment>Werkbaum plan</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.werkbaum.Desktop"/>
    <glob pattern="*.werkbaum"/>
  </mime-type>
</mime-info>
