MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    /* The last 8 KiB of the flash hold the settings. */
    FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 8K - 0x100
    SOUND : ORIGIN = 0x20000000, LENGTH = 4K
    RAM   : ORIGIN = 0x20001000, LENGTH = 260K
}

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)) } > BOOT2
    .sound (NOLOAD) : { *(.sound) } > SOUND
} INSERT BEFORE .vector_table;

/*
 * The cores share one 16 KiB flash cache, and both wait for either's miss. So the busiest code is in RAM, where it is
 * copied with .data. `cargo xtask place-code` chooses it, from the emulator's profile.
 */
SECTIONS {
    .ram_code : ALIGN(4) {
        __ram_code = .;
        INCLUDE hot.x
        /* The runtime: division is the HAL's assembly, which has no section of its own. */
        *(.text .text.__aeabi*)
        . = ALIGN(4);
        __ram_code_end = .;
    } > RAM AT > FLASH
} INSERT AFTER .data;
