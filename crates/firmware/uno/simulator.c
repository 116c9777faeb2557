/* Simulates an Uno with its stick and four 74HC595s, using simavr. `cargo xtask firmware` builds
 * and runs this program.
 *
 *     simulator IMAGE.elf < script
 *
 * Each line of the script is "X Y BUTTON MS": the stick's two voltages in millivolts, 1 if the
 * button is down, and how many milliseconds to hold that state. Time starts when the first LED row
 * is lit. An MS of 0 power-cycles the chip instead.
 *
 * Each latch pulse prints "latch CYCLE OUTPUTS". The last line is "untouched BYTES": how much RAM
 * was never written to. */

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include <simavr/avr_adc.h>
#include <simavr/avr_ioport.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { DATA = 3, CLOCK = 5, LATCH = 2, BUTTON = 2 };
enum { RAM_START = 0x100, RAM_SIZE = 2048, PAINT = 0xa5, CYCLES_A_MS = 16000 };

static avr_t *chip;
static uint32_t shifted;
static bool has_latched;

static avr_irq_t *pin(char port, int number) {
    return avr_io_getirq(chip, AVR_IOCTL_IOPORT_GETIRQ(port), number);
}

/* In these callbacks `line` still has its old level. */
static void on_clock(avr_irq_t *line, uint32_t level, void *unused) {
    (void)unused;
    if (level && !line->value) {
        shifted = shifted << 1 | (pin('B', DATA)->value & 1);
    }
}

static void on_latch(avr_irq_t *line, uint32_t level, void *unused) {
    (void)unused;
    if (level && !line->value) {
        has_latched = true;
        printf("latch %" PRIu64 " %" PRIu32 "\n", chip->cycle, shifted);
    }
}

/* Returns false if the chip has crashed or stopped. */
static bool step(void) {
    int state = avr_run(chip);
    return state != cpu_Crashed && state != cpu_Done;
}

/* The longest run of bytes that still hold PAINT, the value that RAM is filled with at the start.
 * This is the gap between the static data and the call stack at its deepest. */
static int untouched_bytes(void) {
    int longest = 0;
    for (int at = 0, run = 0; at < RAM_SIZE; at++) {
        run = chip->data[RAM_START + at] == PAINT ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

int main(int count, char **arguments) {
    static elf_firmware_t image;
    chip = avr_make_mcu_by_name("atmega328p");
    if (count != 2 || !chip || elf_read_firmware(arguments[1], &image) != 0) {
        fputs("usage: simulator IMAGE.elf < script\n", stderr);
        return 2;
    }
    avr_init(chip);
    image.frequency = 1000 * CYCLES_A_MS;
    image.vcc = image.avcc = 5000;
    avr_load_firmware(chip, &image);
    memset(chip->data + RAM_START, PAINT, RAM_SIZE);
    avr_irq_register_notify(pin('B', CLOCK), on_clock, NULL);
    avr_irq_register_notify(pin('B', LATCH), on_latch, NULL);

    unsigned x, y, is_down, ms;
    avr_cycle_count_t until = 0;
    while (scanf("%u %u %u %u", &x, &y, &is_down, &ms) == 4) {
        if (ms == 0) {
            avr_reset(chip);
            /* A reset clears the pin's register, and simavr passes on only changes of level.
             * Drive the line low to match, so that the next high level is seen. */
            avr_raise_irq(pin('D', BUTTON), 0);
            has_latched = false;
            puts("power");
            continue;
        }
        avr_raise_irq(avr_io_getirq(chip, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0), x);
        avr_raise_irq(avr_io_getirq(chip, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC1), y);
        avr_raise_irq(pin('D', BUTTON), !is_down);
        for (avr_cycle_count_t limit = chip->cycle + 100 * CYCLES_A_MS; !has_latched;) {
            if (!step() || chip->cycle > limit) {
                fputs("no row was lit within 100 ms\n", stderr);
                return 1;
            }
            until = chip->cycle;
        }
        for (until += (avr_cycle_count_t)ms * CYCLES_A_MS; chip->cycle < until;) {
            if (!step()) {
                fputs("the chip has stopped\n", stderr);
                return 1;
            }
        }
    }
    printf("untouched %d\n", untouched_bytes());
    return 0;
}
