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

/* The part of the raster module that fills a display list runs with the views, and is not worth its 12 KiB of RAM. */
SECTIONS {
    .sketch_code : ALIGN(4) { *(.text.*raster*Sketch*) . = ALIGN(4); } > FLASH
} INSERT AFTER .text;

/*
 * The cores share one 16 KiB flash cache, and both wait for either's miss. So all that painting runs is in RAM, which
 * leaves the cache to the world and the views. It is copied with .data.
 *
 * Code is chosen by whole modules, and the link fails if a module is not found. The firmware tests fail if the second
 * core, which only paints, still runs much from the flash.
 */
SECTIONS {
    .ram_code : ALIGN(4) {
        __raster = .;
        *(.text.*nightdrive6raster* .text.*nightdrive..raster..* .rodata.*nightdrive6raster6shapes*)
        __math = .;
        *(.text.*nightdrive4math* .text.*nightdrive..math..* .rodata.*nightdrive4math*)
        __pipeline = .;
        *(.text.*firmware8pipeline* .text.*firmware5strip* .text.*nightdrive_rp5cores*)
        __lcd = .;
        *(.text.*firmware3lcd* .text.*firmware..lcd..*4show* .text.*firmware..lcd..*9end_frame*)
        __runtime = .;
        /* Division is the HAL's assembly, which has no section of its own. */
        *(.text .text.__aeabi_lmul .text.*aeabi_mem* .text.*critical_section*)
        . = ALIGN(4);
        __ram_code_end = .;
    } > RAM AT > FLASH
} INSERT AFTER .data;

ASSERT(__math - __raster > 16K, "memory.x no longer finds the raster module");
ASSERT(__pipeline - __math > 256, "memory.x no longer finds the math module");
ASSERT(__lcd - __pipeline > 256, "memory.x no longer finds the pipeline module");
ASSERT(__runtime - __lcd > 512, "memory.x no longer finds the lcd module");
ASSERT(__ram_code_end - __runtime > 128, "memory.x no longer finds division and copying");
