MEMORY {
    /* The settings are at the same address as on the RP2040. */
    FLASH : ORIGIN = 0x10000000, LENGTH = 2048K - 8K
    SOUND : ORIGIN = 0x20000000, LENGTH = 4K
    RAM   : ORIGIN = 0x20001000, LENGTH = 508K
}

/* The boot ROM looks for the image's definition in the first 4 KiB. */
SECTIONS {
    .start_block : ALIGN(4) { KEEP(*(.start_block)) } > FLASH
    .sound (NOLOAD) : { *(.sound) } > SOUND
} INSERT AFTER .vector_table;

_stext = ALIGN(ADDR(.start_block) + SIZEOF(.start_block), 8);
