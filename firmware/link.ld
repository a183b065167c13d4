/* QEMU's mps2-an386 board. The first kilobyte of RAM holds the request; the stack has the rest. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 32K
}

ENTRY(reset)
REQUEST = ORIGIN(RAM);

SECTIONS {
    .vectors : {
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        LONG(reset | 1)
    } > FLASH
    .text : { *(.text .text.*) } > FLASH
    .rodata : { *(.rodata .rodata.*) } > FLASH
    .data : { *(.data .data.* .bss .bss.*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.data) == 0, "nothing initialises static variables")
