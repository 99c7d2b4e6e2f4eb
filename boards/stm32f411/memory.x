MEMORY {
    /* Sectors 6 and 7, the upper half of the flash, hold the settings. */
    FLASH : ORIGIN = 0x08000000, LENGTH = 256K
    RAM   : ORIGIN = 0x20000000, LENGTH = 128K
}
