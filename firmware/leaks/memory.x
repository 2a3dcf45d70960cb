/* All the drivers do not fit a real micro:bit, so QEMU is told to give it this much. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}
