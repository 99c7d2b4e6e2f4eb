/* QEMU's microbit has 16 KiB of RAM. The stack comes first, so that overflowing it is a fault. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  STACK : ORIGIN = 0x20000000, LENGTH = 6K
  RAM   : ORIGIN = 0x20001800, LENGTH = 10K
}
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
