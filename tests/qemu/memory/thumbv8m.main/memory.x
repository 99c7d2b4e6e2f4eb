/* QEMU's mps2-an505, which starts in the secure state. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 1M
  RAM   : ORIGIN = 0x38000000, LENGTH = 96K
}
