// An emulated Arduino Uno: simavr's ATmega328P with a pty for its USB cable.
//
// usage: board EDGES_FILE PROGRAM.hex [bootloader]
//
// It prints the pty's name, never runs faster than real time, and appends each change of D6 to EDGES_FILE as a
// 64-bit word (cycle * 2 + level). simavr's own serial port buffers 64 bytes and ignores the baud rate, which
// hides the faults that matter here, so it is replaced by a model of the real one, for programs that poll:
// two bytes and a shift register, bytes at wire speed, and noise when the two ends' speeds differ.
//
// Commands on standard input, one a line:
//   close PIN, open PIN   a switch from that pin of port D to ground
//   wait MICROSECONDS     holds back the commands that follow, in the chip's own time
//   reset                 restarts the chip
//   report                prints the number of bytes lost to overruns, and the chip's baud rate

#define _GNU_SOURCE
#include <fcntl.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <avr_ioport.h>
#include <sim_avr.h>
#include <sim_hex.h>

enum { HZ = 16000000, CYCLES_A_POLL = 4000 };
enum { MCUSR = 0x54, UCSR0A = 0xC0, UCSR0B = 0xC1, UBRR0L = 0xC4, UDR0 = 0xC6 };
enum { EXTRF = 0x02, RXC0 = 0x80, UDRE0 = 0x20, U2X0 = 0x02, RXEN0 = 0x10 };

static avr_t *avr;
static FILE *edges;
static int cable;
static uint8_t switches_open = 0x0C;

static uint8_t wire[4096], received[3];
static int wire_length, wire_next, wire_baud, received_count, overruns;
static avr_cycle_count_t sent_at, commands_wait_until;

static int chip_baud(void) { return HZ / (avr->data[UCSR0A] & U2X0 ? 8 : 16) / (avr->data[UBRR0L] + 1); }

static int host_baud(void) {
  struct termios settings;
  tcgetattr(cable, &settings);
  const speed_t speed = cfgetospeed(&settings);
  return speed == B500000 ? 500000 : speed == B115200 ? 115200 : speed == B57600 ? 57600 : 9600;
}

static uint8_t across(uint8_t value, int baud) {
  return abs(chip_baud() - baud) * 100 < 3 * baud ? value : (value * 37 | 0x80);
}

static avr_cycle_count_t byte_arrives(avr_t *chip, avr_cycle_count_t when, void *unused) {
  const uint8_t value = across(wire[wire_next++], wire_baud);
  const int another_follows = wire_next < wire_length;
  if (avr->data[UCSR0B] & RXEN0) {
    // A third byte waits in the shift register, and the next start bit destroys it.
    if (received_count == 3) received_count--, overruns++;
    received[received_count++] = value;
    if (received_count == 3 && another_follows) received_count--, overruns++;
  }
  return another_follows ? when + 10LL * HZ / wire_baud : 0;
}

static uint8_t read_status(avr_t *chip, avr_io_addr_t address, void *unused) {
  const int has_room = sent_at <= avr->cycle + 10LL * HZ / chip_baud();
  return (avr->data[UCSR0A] & U2X0) | (received_count ? RXC0 : 0) | (has_room ? UDRE0 : 0);
}

static uint8_t read_data(avr_t *chip, avr_io_addr_t address, void *unused) {
  const uint8_t value = received[0];
  if (received_count) memmove(received, received + 1, --received_count);
  return value;
}

static void write_data(avr_t *chip, avr_io_addr_t address, uint8_t value, void *unused) {
  sent_at = (sent_at > avr->cycle ? sent_at : avr->cycle) + 10LL * HZ / chip_baud();
  value = across(value, host_baud());
  fflush(edges);
  if (write(cable, &value, 1) < 0) return;  // Nobody is reading.
}

static void write_plainly(avr_t *chip, avr_io_addr_t address, uint8_t value, void *unused) {
  avr->data[address] = value;
}

static void replace_serial_port(void) {
  for (int address = UCSR0A; address <= UDR0; address++) {
    avr->io[AVR_DATA_TO_IO(address)].r.c = address == UCSR0A ? read_status : address == UDR0 ? read_data : NULL;
    avr->io[AVR_DATA_TO_IO(address)].w.c = address == UDR0 ? write_data : write_plainly;
  }
}

static void led_pin_changed(avr_irq_t *irq, uint32_t value, void *unused) {
  static uint32_t level;
  if ((value & 1) == level) return;
  level = value & 1;
  const uint64_t edge = avr->cycle << 1 | level;
  fwrite(&edge, sizeof edge, 1, edges);
}

static avr_irq_t *pin(int number) { return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), number); }

// An open switch leaves its pin to the chip's pull-up, so a program that forgets the pull-up reads it as closed.
static void set_switch(int number, int open) {
  switches_open = (switches_open & ~(1 << number)) | open << number;
  avr_ioport_external_t grounded = {.name = 'D', .mask = 0x0C & ~switches_open, .value = 0};
  avr_ioport_state_t state;
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &grounded);
  avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE('D'), &state);
  avr_raise_irq(pin(number), open && state.port >> number & 1);
}

static void restart(void) {
  const avr_cycle_count_t cycle = avr->cycle;
  avr_reset(avr);
  avr->cycle = cycle;
  avr->data[MCUSR] = EXTRF;
  avr->data[UCSR0A] = received_count = 0;
  for (int number = 2; number <= 3; number++) avr_raise_irq(pin(number), 0);
}

static avr_cycle_count_t obey(avr_t *chip, avr_cycle_count_t when, void *unused) {
  char line[64];
  int number;
  while (avr->cycle >= commands_wait_until && (clearerr(stdin), fgets(line, sizeof line, stdin))) {
    if (sscanf(line, "close %d", &number) == 1) set_switch(number, 0);
    if (sscanf(line, "open %d", &number) == 1) set_switch(number, 1);
    if (sscanf(line, "wait %d", &number) == 1) commands_wait_until = avr->cycle + 16LL * number;
    if (!strcmp(line, "reset\n")) avr->state = cpu_Stopped;
    if (!strcmp(line, "report\n")) printf("report %d %d\n", overruns, chip_baud());
  }
  if (feof(stdin)) exit(0);
  return commands_wait_until > avr->cycle ? commands_wait_until : avr->cycle + CYCLES_A_POLL;
}

static void read_cable(void) {
  if (wire_next == wire_length) {
    const int length = read(cable, wire, sizeof wire);
    wire_next = 0;
    wire_length = length > 0 ? length : 0;
    wire_baud = host_baud();
  }
  // A reset clears simavr's timers, so they are set again here.
  if (wire_next < wire_length && !avr_cycle_timer_status(avr, byte_arrives, NULL))
    avr_cycle_timer_register(avr, 10LL * HZ / wire_baud, byte_arrives, NULL);
  if (!avr_cycle_timer_status(avr, obey, NULL)) avr_cycle_timer_register(avr, 1, obey, NULL);
}

static void keep_to_real_time(void) {
  static double due;
  struct timespec clock;
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const double now = clock.tv_sec + clock.tv_nsec / 1e9;
  due = (due < now - 0.02 ? now - 0.02 : due) + (double)CYCLES_A_POLL / HZ;
  if (due > now + 0.001) usleep((due - now) * 1e6);
}

static void load(const char *path) {
  ihex_chunk_p chunks;
  const int count = read_ihex_chunks(path, &chunks);
  if (count < 1) exit(2);
  // Debian's build of the Uno's bootloader overruns the flash, losing the code that stops the watchdog.
  // It has only relative jumps, so it can be moved.
  if (chunks[0].baseaddr + chunks[0].size > avr->flashend + 1) chunks[0].baseaddr -= 512;
  for (int i = 0; i < count; i++) memcpy(avr->flash + chunks[i].baseaddr, chunks[i].data, chunks[i].size);
  avr->reset_pc = chunks[0].baseaddr;
  avr->codeend = avr->flashend;
}

// A pty has no DTR line to restart the chip into its bootloader, so a programmer's first bytes at a new speed do.
static void restart_for_a_programmer(void) {
  static int last_baud;
  if (wire_length == 0 || wire[0] != '0' || wire_baud == last_baud) return;
  last_baud = wire_baud;
  restart();
  const avr_cycle_count_t until = avr->cycle + HZ / 2;  // It blinks before it listens.
  while (avr->cycle < until) avr_run(avr);
}

int main(int count, char **words) {
  char name[64];
  int far_end;
  struct termios raw = {.c_cflag = CREAD};
  cfmakeraw(&raw);
  cfsetspeed(&raw, B115200);
  if (count < 3 || openpty(&cable, &far_end, name, &raw, NULL) || !(edges = fopen(words[1], "wb"))) return 2;
  fcntl(cable, F_SETFL, O_NONBLOCK);
  fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
  setvbuf(stdout, NULL, _IOLBF, 0);

  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr->frequency = HZ;
  load(words[2]);
  replace_serial_port();
  avr_irq_register_notify(pin(6), led_pin_changed, NULL);
  restart();
  printf("pty %s\n", name);

  for (;;) {
    read_cable();
    if (count > 3) restart_for_a_programmer();
    for (const avr_cycle_count_t until = avr->cycle + CYCLES_A_POLL; avr->cycle < until;) {
      const int state = avr_run(avr);
      if (state == cpu_Stopped) restart();
      if (state == cpu_Done || state == cpu_Crashed) return 3;
    }
    fflush(edges);
    keep_to_real_time();
  }
}
