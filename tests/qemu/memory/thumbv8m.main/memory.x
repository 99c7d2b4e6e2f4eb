/* QEMU's mps2-an505, which starts in the secure state. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 2M
  RAM   : ORIGIN = 0x38000000, LENGTH = 256K
}
