// SPDX-License-Identifier: GPL-2.0
/*
 * A kernel module that gives the guest a Pi's model name, GPIO chip and SPI controller.
 * Load it only in the guest.
 *
 * In:  each line written to /proc/header is "PIN LEVEL MICROSECONDS". It holds the pin at 0 or 1, or lets it
 *      go with z, and waits that long before the next line.
 * Out: the pins and every SPI transfer go into memory that QEMU shares with the host (see wires.py). That
 *      costs the guest next to nothing, and is still there when the guest is off, as a strip's picture is.
 */
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/proc_fs.h>
#include <linux/sched.h>
#include <linux/seq_file.h>
#include <linux/spi/spi.h>

#define PINS 58
#define SLOTS 2000
#define SHORTEST_SLEEP_US 20000

static char *model = "Raspberry Pi Zero 2 W Rev 1.0";
module_param(model, charp, 0444);
static uint revision = 0x902120;
module_param(revision, uint, 0444);
static bool spi; /* From the boot on, or from when it is written, as the Pi's dtparam command does. */

struct pin {
	u8 level, is_output, pulled_up, watched;
	u32 changes;
};

struct transfer {
	u64 at_ns;
	u32 hz, size;
	u8 bytes[65536];
};

static struct wires {
	u64 transfers; /* How many so far. Number N lies in slot N % SLOTS. */
	struct pin pins[PINS];
	struct transfer slots[SLOTS];
} *wires;

static char outside[PINS], written[PINS]; /* What the test holds each pin at, and what the Pi would put out. */
static unsigned int wanted_edges[PINS];
static struct gpio_chip chip;

/* Works out a pin's level afresh, and interrupts if that is an edge which somebody waits for. */
static void settle(unsigned int number)
{
	struct pin *pin = &wires->pins[number];
	bool level = pin->is_output ? written[number] :
		     outside[number] == 'z' ? pin->pulled_up : outside[number] == '1';

	if (level == pin->level)
		return;
	pin->level = level;
	pin->changes++;
	if (pin->watched && wanted_edges[number] & (level ? IRQ_TYPE_EDGE_RISING : IRQ_TYPE_EDGE_FALLING))
		generic_handle_domain_irq_safe(chip.irq.domain, number);
}

static int get(struct gpio_chip *unused, unsigned int number)
{
	return wires->pins[number].level;
}

static void set(struct gpio_chip *unused, unsigned int number, int level)
{
	written[number] = level;
	settle(number);
}

static int get_direction(struct gpio_chip *unused, unsigned int number)
{
	return wires->pins[number].is_output ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int direction_input(struct gpio_chip *unused, unsigned int number)
{
	wires->pins[number].is_output = false;
	settle(number);
	return 0;
}

static int direction_output(struct gpio_chip *unused, unsigned int number, int level)
{
	wires->pins[number].is_output = true;
	set(&chip, number, level);
	return 0;
}

static int set_config(struct gpio_chip *unused, unsigned int number, unsigned long config)
{
	enum pin_config_param bias = pinconf_to_config_param(config);

	if (bias != PIN_CONFIG_BIAS_PULL_UP && bias != PIN_CONFIG_BIAS_PULL_DOWN && bias != PIN_CONFIG_BIAS_DISABLE)
		return -ENOTSUPP;
	wires->pins[number].pulled_up = bias == PIN_CONFIG_BIAS_PULL_UP;
	settle(number);
	return 0;
}

static void irq_mask(struct irq_data *irq)
{
	wires->pins[irqd_to_hwirq(irq)].watched = false;
}

static void irq_unmask(struct irq_data *irq)
{
	wires->pins[irqd_to_hwirq(irq)].watched = true;
}

static int irq_set_type(struct irq_data *irq, unsigned int edges)
{
	wanted_edges[irqd_to_hwirq(irq)] = edges;
	return 0;
}

static const struct irq_chip irq_chip = {
	.name = "header",
	.flags = IRQCHIP_IMMUTABLE,
	.irq_mask = irq_mask,
	.irq_unmask = irq_unmask,
	.irq_set_type = irq_set_type,
	GPIOCHIP_IRQ_RESOURCE_HELPERS,
};

static struct gpio_chip chip = {
	.label = "pinctrl-bcm2835",
	.owner = THIS_MODULE,
	.base = -1,
	.ngpio = PINS,
	.get = get,
	.set = set,
	.get_direction = get_direction,
	.direction_input = direction_input,
	.direction_output = direction_output,
	.set_config = set_config,
};

/* A busy host wakes a sleeping guest late, which would turn a bounce into a press. So short waits spin. */
static void wait_us(unsigned int us)
{
	ktime_t end = ktime_add_us(ktime_get(), us);

	if (us >= SHORTEST_SLEEP_US)
		usleep_range(us, us);
	while (ktime_before(ktime_get(), end))
		cond_resched();
}

/* A finger does not wait for the Pi's programs, so this runs ahead of them, and behind interrupt threads. */
static ssize_t play(struct file *file, const char __user *text, size_t size, loff_t *offset)
{
	char *script = memdup_user_nul(text, size), *rest = script, *line, level;
	unsigned int number, us;
	ssize_t result = size;

	if (IS_ERR(script))
		return PTR_ERR(script);
	sched_set_fifo_low(current);
	while ((line = strsep(&rest, "\n")) && *line) {
		if (sscanf(line, "%u %c %u", &number, &level, &us) != 3 || number >= PINS || !strchr("01z", level)) {
			result = -EINVAL;
			break;
		}
		outside[number] = level;
		settle(number);
		wait_us(us);
	}
	sched_set_normal(current, 0);
	kfree(script);
	return result;
}

static const struct proc_ops script_file = { .proc_write = play };

static int transfer_one(struct spi_controller *bus, struct spi_device *device, struct spi_transfer *sent)
{
	struct transfer *slot = &wires->slots[wires->transfers % SLOTS];

	if (!sent->tx_buf || sent->len > sizeof(slot->bytes))
		return -EINVAL;
	slot->at_ns = ktime_get_ns();
	slot->hz = sent->speed_hz;
	slot->size = sent->len;
	memcpy(slot->bytes, sent->tx_buf, sent->len);
	fsleep(div_u64(8ULL * USEC_PER_SEC * sent->len, sent->speed_hz)); /* As long as it takes on the wire. */
	wmb();
	wires->transfers++;
	return 0;
}

static int add_spi(struct device *parent)
{
	/* spidev takes only the devices that it knows by name, and this is one of them. */
	struct spi_board_info strip = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct spi_controller *bus = __spi_alloc_controller(parent, 0, false);
	int error;

	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH;
	bus->transfer_one = transfer_one;
	error = spi_register_controller(bus);
	if (error)
		return error;
	return spi_new_device(bus, &strip) ? 0 : -ENODEV;
}

static int turn_spi_on(const char *unused, const struct kernel_param *parameter)
{
	bool was_on = spi;

	spi = true;
	return was_on || !chip.parent ? 0 : add_spi(chip.parent);
}

module_param_call(spi, turn_spi_on, NULL, NULL, 0200);

static int show_model(struct seq_file *out, void *unused)
{
	return seq_write(out, model, strlen(model) + 1);
}

static int show_revision(struct seq_file *out, void *unused)
{
	__be32 big_endian = cpu_to_be32(revision);

	return seq_write(out, &big_endian, sizeof(big_endian));
}

static int __init header_init(void)
{
	struct pci_dev *shared = pci_get_device(PCI_VENDOR_ID_REDHAT_QUMRANET, 0x1110, NULL); /* ivshmem */
	struct proc_dir_entry *tree;
	int error;

	if (!shared || pci_enable_device(shared) || pci_resource_len(shared, 2) < sizeof(*wires))
		return -ENODEV;
	wires = memremap(pci_resource_start(shared, 2), sizeof(*wires), MEMREMAP_WB);
	if (!wires)
		return -ENOMEM;
	memset(wires->pins, 0, sizeof(wires->pins));
	memset(outside, 'z', sizeof(outside));

	tree = proc_mkdir("device-tree", NULL);
	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	proc_create("header", 0222, NULL, &script_file);

	chip.parent = &shared->dev;
	chip.irq.handler = handle_simple_irq;
	gpio_irq_chip_set_chip(&chip.irq, &irq_chip);
	error = gpiochip_add_data(&chip, NULL);
	return error || !spi ? error : add_spi(&shared->dev);
}

module_init(header_init);
MODULE_DESCRIPTION("The header of a Raspberry Pi, for a QEMU guest");
MODULE_LICENSE("GPL");
