name: tercel
build:
  cmake: .
  kconfig: zephyr/Kconfig
