MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    /* The last 8 KiB of the flash hold the settings. */
    FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 8K - 0x100
    /* The chip has 264 KiB. Nightdrive keeps to 96 KiB, stack included. */
    SOUND : ORIGIN = 0x20000000, LENGTH = 4K
    RAM   : ORIGIN = 0x20001000, LENGTH = 92K
}

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)) } > BOOT2
    .sound (NOLOAD) : { *(.sound) } > SOUND
} INSERT BEFORE .vector_table;

/* The pixel loops run from RAM, which leaves the 16 KiB flash cache to their tables. They are copied with .data. */
SECTIONS {
    .pixel_loops : ALIGN(4) {
        *(.text.*raster*paint_band* .text.*raster*paint_entry* .text.*raster*convert_band* .text.*raster*convert_columns* .text.*raster*4fill*)
        *(.text.*raster*shapes*5paint* .text.*raster*veil* .text.*raster*feather*)
        *(.text.*raster*Slab* .text.*raster*cover_softly* .text.*Lens*refract* .text.*raster*descend* .text.*raster*5shade* .text.*raster*stroke* .text.*raster*6sample* .text.*raster*6spread* .text.*raster*4rule* .text.*raster*Lighting*)
        *(.text.*raster*paint_column* .text.*raster*Sweep* .text.*raster*paint_crest*)
        *(.text.*raster*streak*add_to* .text.*raster*Beam*sweep*)
        /* So does what a view calls for every lamp and face, which would otherwise evict the view itself. */
        *(.text.*Camera*5plane* .text.*Plane*2at* .text.*Plane*5shows* .text.*Scene*5speck* .text.*Optics*5shine*)
        *(.text.*Sketch*5spark* .text.*Sketch*5light* .text.*Sketch*4glow* .text.*Sketch*5block* .text.*Sketch*4quad*)
        *(.text.*Shelf*3put* .text.*Colour*5times* .text.*math6scalar* .text.*Scene*4face* .text.*Scene*7section*)
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;
