MEMORY {
    /* The settings are at the same address as on the RP2040. */
    FLASH : ORIGIN = 0x10000000, LENGTH = 2048K - 8K
    /* Nothing lies below the stack, so overflowing it faults and resets the chip, and spoils no static. */
    STACK : ORIGIN = 0x20000000, LENGTH = 32K
    SOUND : ORIGIN = 0x20008000, LENGTH = 4K
    RAM   : ORIGIN = 0x20009000, LENGTH = 476K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

/* The boot ROM looks for the image's definition in the first 4 KiB. */
SECTIONS {
    .start_block : ALIGN(4) { KEEP(*(.start_block)) } > FLASH
    .sound (NOLOAD) : { *(.sound) } > SOUND
} INSERT AFTER .vector_table;

_stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 8);
