name: tercel
build:
  cmake: .
  kconfig: Kconfig
