/* QEMU's microbit, with the memory that `cargo xtask firmware-test` gives it. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 2M
  RAM   : ORIGIN = 0x20000000, LENGTH = 256K
}
