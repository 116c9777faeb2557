MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  /* The larger nRF51822, as building an engine of the full capacity takes about 16 KB of stack. */
  RAM   : ORIGIN = 0x20000000, LENGTH = 32K
}
