// What Renode lacks for a Black Pill. It compiles this as it loads.
using System;
using System.IO;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.SPI;
using Antmicro.Renode.Time;

namespace Antmicro.Renode.Peripherals.Nightdrive
{
    // Writes the records of ../buses.js, for a model of the panel to be played.
    public class PanelRecorder : ISPIPeripheral, IGPIOReceiver
    {
        enum Pin { ChipSelect, Dc, Reset }
        enum Kind : uint { Time, Reset, Command, Data, Address, Release, Frame }

        const byte DisplayOn = 0x29;

        readonly IMachine machine;
        readonly MemoryStream records = new MemoryStream();
        readonly bool[] levels = new bool[3];

        public PanelRecorder(IMachine machine) { this.machine = machine; }

        public int Frames { get; private set; }
        // From its reset until it is switched on.
        public bool IsWaking { get; private set; }

        public void OnGPIO(int number, bool level)
        {
            if (levels[number] == level) return;
            levels[number] = level;
            IsWaking |= (Pin)number == Pin.Reset && !level;
            if ((Pin)number == Pin.Reset) Note(Kind.Reset, level ? 1u : 0u);
            if ((Pin)number == Pin.ChipSelect && level) Note(Kind.Release, 0);
        }

        public byte Transmit(byte data)
        {
            if (levels[(int)Pin.ChipSelect]) return 0;
            IsWaking &= levels[(int)Pin.Dc] || data != DisplayOn;
            Note(levels[(int)Pin.Dc] ? Kind.Data : Kind.Command, data);
            return 0;
        }

        // Marks a frame each time that the firmware stores its time at `address`.
        public void WatchFrames(ulong address)
        {
            machine.SystemBus.AddWatchpointHook(address, SysbusAccessWidth.DoubleWord, Access.Write, (cpu, at, width, micros) =>
            {
                if (records.Length == 0) return;
                Note(Kind.Frame, (uint)micros);
                Frames++;
            });
        }

        public void Save(string path) { File.WriteAllBytes(path, records.ToArray()); }
        public void FinishTransmission() { }
        public void Reset() { }

        void Note(Kind kind, uint value)
        {
            if (kind != Kind.Data && kind != Kind.Time)
            {
                if (machine.SystemBus.TryGetCurrentCPU(out var cpu)) cpu.SyncTime();
                Note(Kind.Time, (uint)machine.ElapsedVirtualTime.TimeElapsed.TotalMicroseconds);
            }
            records.Write(BitConverter.GetBytes((uint)kind << 28 | value));
        }
    }

    // The RCC, and TIM11's capture of the crystal, from RM0383. Renode's RCC has no crystal, and lets a running PLL be set.
    public class Clocks : IDoubleWordPeripheral, IKnownSize
    {
        const long Control = 0x00, Pll = 0x04, Config = 0x08, FastBusEnable = 0x44;
        const uint InternalOn = 1, CrystalOn = 1 << 16, PllOn = 1 << 24, PllFromCrystal = 1 << 22, Timer11On = 1 << 18;
        const long TimerControl = 0x00, Status = 0x10, CaptureMode = 0x18, CaptureEnable = 0x20, Capture = 0x34, Remap = 0x50;

        readonly uint[] rcc = new uint[0x100], timer = new uint[0x100];
        uint crystal, oscillator;
        double count;

        public Clocks() { Reset(); }

        public long Size => 0x400;

        // A `crystalHertz` of zero means that there is none. ST's loader runs the core at 60 MHz from the PLL.
        public void Fit(uint crystalHertz, uint internalHertz, bool isAfterTheLoader)
        {
            (crystal, oscillator) = (crystalHertz, internalHertz);
            if (!isAfterTheLoader) return;
            rcc[Pll] = PllFromCrystal | 1 << 16 | 240 << 6 | crystalHertz / 1000000;
            rcc[Control] = InternalOn | CrystalOn | PllOn;
            rcc[Config] = 2;
        }

        public void Save(string path) { File.WriteAllText(path, SystemHertz.ToString()); }

        ulong SystemHertz
        {
            get
            {
                if (!IsOnPll) return oscillator;
                uint pll = rcc[Pll];
                ulong source = (pll & PllFromCrystal) == 0 ? oscillator : HasCrystal ? crystal : 0;
                return source * (pll >> 6 & 0x1ff) / (pll & 0x3f) / (2 + 2 * (pll >> 16 & 3));
            }
        }

        bool IsOnPll => (rcc[Config] & 3) == 2;
        bool HasCrystal => crystal != 0 && (rcc[Control] & CrystalOn) != 0;
        uint CrystalDivider => rcc[Config] >> 16 & 0x1f;
        bool IsCapturing => HasCrystal && CrystalDivider >= 2 && timer[Remap] == 2 && (timer[CaptureMode] & 3) == 1
            && (timer[CaptureEnable] & timer[TimerControl] & 1) == 1;

        public void Reset()
        {
            rcc[Control] = InternalOn;
            rcc[Pll] = 0x24003010;
        }

        // Each ready flag is the bit above its switch, and the clock in use is shown two bits above the choice.
        public uint ReadDoubleWord(long offset)
        {
            uint value = rcc[offset];
            if (offset == Control) return value | (value & (InternalOn | PllOn | (HasCrystal ? CrystalOn : 0))) << 1;
            return offset == Config ? value & ~0xcu | (value & 3) << 2 : value;
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            if (offset == Pll && (rcc[Control] & PllOn) != 0) return;
            if (offset == Control) value = value & (InternalOn | CrystalOn | PllOn) | (IsOnPll ? PllOn : 0);
            rcc[offset] = value;
        }

        [ConnectionRegion("timer11")]
        public uint ReadDoubleWordFromTimer(long offset)
        {
            if (offset == Status) return IsCapturing ? 2u : 0u;
            if (offset != Capture || !IsCapturing) return timer[offset];
            count += (double)SystemHertz * (CrystalDivider << (int)(timer[CaptureMode] >> 2 & 3)) / crystal;
            return (uint)count & 0xffff;
        }

        [ConnectionRegion("timer11")]
        public void WriteDoubleWordToTimer(long offset, uint value)
        {
            if ((rcc[FastBusEnable] & Timer11On) != 0) timer[offset] = value;
        }
    }

    // DMA2's stream 2, sending bytes to SPI1. Renode's leaves a stream enabled when it has finished, unlike RM0383's.
    public class Dma : IDoubleWordPeripheral, IKnownSize
    {
        const long ClearFlags = 0x08, Control = 0x40, Count = 0x44, Destination = 0x48, Source = 0x4c;
        const uint Enabled = 1, Interrupts = 1 << 4, Finished = 1 << 21;
        // Channel 2, bytes from memory that is stepped through, to a peripheral.
        const uint ToSpi1 = 2 << 25 | 1 << 10 | 1 << 6;

        readonly IMachine machine;
        readonly uint[] registers = new uint[0x100];

        public Dma(IMachine machine) { this.machine = machine; }

        public long Size => 0x100;
        public GPIO IRQ { get; } = new GPIO();
        public uint ReadDoubleWord(long offset) => registers[offset];
        public void Reset() { }

        public void WriteDoubleWord(long offset, uint value)
        {
            registers[offset] = value;
            if (offset == ClearFlags && (value & Finished) != 0) IRQ.Unset();
            if (offset != Control || (value & ~Interrupts) != (ToSpi1 | Enabled)) return;
            // The bytes are read at the last moment, so a window that is overwritten too soon arrives spoilt.
            machine.ScheduleAction(TimeInterval.FromMicroseconds(registers[Count] * 8 / 25), _ => Finish());
        }

        void Finish()
        {
            foreach (byte each in machine.SystemBus.ReadBytes(registers[Source], (int)registers[Count]))
            {
                machine.SystemBus.WriteByte(registers[Destination], each);
            }
            registers[Control] &= ~Enabled;
            IRQ.Set((registers[Control] & Interrupts) != 0);
        }
    }

    // Every conversion starts and ends at once, and reads as the 1.2 V reference does.
    public class Adc : IDoubleWordPeripheral, IKnownSize
    {
        const uint StartedAndEnded = 0x12, Reference = 1500;
        const long Status = 0x00, Data = 0x4c;

        public long Size => 0x400;
        public uint ReadDoubleWord(long offset) => offset == Status ? StartedAndEnded : offset == Data ? Reference : 0;
        public void WriteDoubleWord(long offset, uint value) { }
        public void Reset() { }
    }
}
