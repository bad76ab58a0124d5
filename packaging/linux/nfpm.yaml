name: werkbaum
version: ${VERSION}
arch: ${GOARCH}
section: editors
maintainer: The Werkbaum Desktop authors
license: MIT
description: |-
  Project planner for work-breakdown trees written as plain text
  A diagram, a list of tasks and a timeline beside the text show what can
  start, what is left and when it will end. It writes status reports, merges
  changes by node, and has a command line and a server for shared plans.
contents:
  - src: dist/work/werkbaum/usr
    dst: /usr
    type: tree
overrides:
  deb:
    depends:
      - libc6 (>= ${GLIBC})
      - libgl1
      - libx11-6
      - libxcursor1
      - libxi6
      - libxinerama1
      - libxrandr2
      - libxxf86vm1
      - shared-mime-info
    recommends: [desktop-file-utils, xclip, xdg-utils, fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji]
  rpm:
    depends:
      - glibc >= ${GLIBC}
      - libGL.so.1()(64bit)
      - libX11.so.6()(64bit)
      - libXcursor.so.1()(64bit)
      - libXi.so.6()(64bit)
      - libXinerama.so.1()(64bit)
      - libXrandr.so.2()(64bit)
      - libXxf86vm.so.1()(64bit)
      - shared-mime-info
    recommends:
      - xclip
      - xdg-utils
      - google-noto-sans-devanagari-fonts
      - google-noto-sans-cjk-fonts
      - google-noto-color-emoji-fonts
rpm:
  buildhost: localhost
