/* QEMU's mps2-an386, held to the RAM that the firmware allows itself. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 1M
  RAM   : ORIGIN = 0x20000000, LENGTH = 96K
}
