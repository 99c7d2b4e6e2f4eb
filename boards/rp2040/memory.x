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
 * What the views call hundreds of times a frame, between things that push it out of the flash cache. These save the most
 * misses for their size. The firmware tests fail if a name no longer matches.
 */
SECTIONS {
    .view_code : ALIGN(4) {
        *(.text.*Sketch*7outline* .text.*Sketch*7polygon* .text.*Sketch*7reserve* .text.*Sketch*6bounds* .text.*Sketch*9pack_fill* .text.*Sketch*9push_glow* .text.*Sketch*4glow1* .text.*Sketch*5light* .text.*Sketch*5spark*)
        *(.text.*Sketch*10silhouette* .text.*Sketch*5block* .text.*Sketch*6streak* .text.*Sketch*5facet*)
        *(.text.*Sketch*4line*)
        *(.text.*6Optics*shine* .text.*10Atmosphere5hazed*)
        *(.text.*6Camera5plane* .text.*5Plane2at* .text.*12shaded_panel* .text.*14traffic_beyond*)
        *(.text.*Drive*5image* .text.*10lamp_plane* .text.*9lamp_pair* .text.*7beam_on*)
        *(.text.*9Footprint* .text.*11project_all* .text.*4Plot3new*)
        *(.text.*SharedPort*4with*)
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;

/* The rest of what fills a display list, and the painters of rare shapes. */
SECTIONS {
    .sketch_code : ALIGN(4) {
        *(.text.*raster*Sketch*)
        *(.text.*6shapes7curtain* .rodata.*6shapes7curtain* .text.*6shapes4moon* .text.*4Text5paint* .text.*6Portal*)
        *(.text.*5Shape4rank* .text.*10paint_part* .text.*13splat_at_side* .text.*Lcd*7options* .text.*Lcd*7command*)
        . = ALIGN(4);
    } > FLASH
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
        *(.text.*nightdrive4math* .rodata.*nightdrive4math*)
        __pipeline = .;
        *(.text.*firmware8pipeline* .text.*firmware5strip* .text.*firmware5thumb* .text.*nightdrive_rp5cores*)
        __lcd = .;
        *(.text.*firmware3lcd* .text.*bbqueue* .text.*firmware..lcd..*4show* .text.*firmware..lcd..*9end_frame*)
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
