//! The traced child: ptrace and its memory.
#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString};
use std::io::{IoSlice, IoSliceMut};
use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::errno::Errno;
use nix::libc;
use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::sys::ptrace;
use nix::sys::signal::Signal;
use nix::sys::uio::{RemoteIoVec, process_vm_readv, process_vm_writev};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;

use crate::Result;

pub type Registers = libc::user_regs_struct;

/// The register set that holds the XSAVE area, in its standard form.
const NT_X86_XSTATE: usize = 0x202;

pub enum Stop {
    Trapped,
    Exited(u8),
}

pub struct Process(Pid);

impl Process {
    pub fn spawn(program: &OsStr, arguments: &[OsString]) -> Result<Self> {
        // The two take turns, which is several times faster on one core than across two.
        let mut core = CpuSet::new();
        core.set(sched_getcpu()?)?;
        sched_setaffinity(Pid::from_raw(0), &core)?;

        let mut command = Command::new(program);
        // SAFETY: the hook makes one system call, which is safe between fork and exec.
        unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) };
        let process = Self(Pid::from_raw(
            command.args(arguments).spawn()?.id().try_into()?,
        ));
        process.wait()?;
        ptrace::setoptions(process.0, ptrace::Options::PTRACE_O_EXITKILL)?;
        Ok(process)
    }

    pub fn resume(&self) -> Result<Stop> {
        ptrace::cont(self.0, None)?;
        self.wait()
    }

    /// Runs one instruction and returns the registers after it.
    pub fn step(&self) -> Result<Registers> {
        ptrace::step(self.0, None)?;
        self.wait_in_region()
    }

    /// Runs up to the instruction at `address`. The caller must store the registers returned,
    /// because the child's own instruction pointer is past the breakpoint.
    pub fn run_to(&self, address: u64) -> Result<Registers> {
        const INT3: libc::c_long = 0xcc;
        let place = address as ptrace::AddressType;
        let original = ptrace::read(self.0, place)?;
        ptrace::write(self.0, place, (original & !0xff) | INT3)?;
        ptrace::cont(self.0, None)?;
        let registers = self.wait_in_region()?;
        ptrace::write(self.0, place, original)?;
        if registers.rip != address + 1 {
            return Err(format!("a stray trap in {}", self.locate(registers.rip)).into());
        }
        Ok(Registers {
            rip: address,
            ..registers
        })
    }

    fn wait_in_region(&self) -> Result<Registers> {
        match self.wait()? {
            Stop::Trapped => self.registers(),
            Stop::Exited(_) => Err("the program exited inside a region".into()),
        }
    }

    fn wait(&self) -> Result<Stop> {
        match waitpid(self.0, None)? {
            WaitStatus::Stopped(_, Signal::SIGTRAP) => Ok(Stop::Trapped),
            WaitStatus::Exited(_, status) => Ok(Stop::Exited(status as u8)),
            WaitStatus::Stopped(_, signal) => {
                Err(format!("{signal} in {}", self.locate(self.registers()?.rip)).into())
            }
            other => Err(format!("the program ended: {other:?}").into()),
        }
    }

    pub fn registers(&self) -> Result<Registers> {
        Ok(ptrace::getregs(self.0)?)
    }

    pub fn set_registers(&self, registers: &Registers) -> Result<()> {
        Ok(ptrace::setregs(self.0, *registers)?)
    }

    pub fn xsave_area(&self) -> Result<Vec<u8>> {
        let mut area = vec![0; 16 << 10];
        let len = self.transfer_xsave_area(libc::PTRACE_GETREGSET, &mut area)?;
        area.truncate(len);
        Ok(area)
    }

    pub fn set_xsave_area(&self, area: &mut [u8]) -> Result<()> {
        self.transfer_xsave_area(libc::PTRACE_SETREGSET, area)
            .map(drop)
    }

    fn transfer_xsave_area(&self, request: libc::c_uint, area: &mut [u8]) -> Result<usize> {
        let mut buffer = libc::iovec {
            iov_base: area.as_mut_ptr().cast(),
            iov_len: area.len(),
        };
        // SAFETY: the kernel stays within the buffer that `buffer` describes.
        Errno::result(unsafe {
            libc::ptrace(request, self.0.as_raw(), NT_X86_XSTATE, &raw mut buffer)
        })?;
        Ok(buffer.iov_len)
    }

    /// Reads up to the first unmapped byte, and returns how many it read.
    pub fn read_some(&self, address: u64, bytes: &mut [u8]) -> Result<usize> {
        let remote = RemoteIoVec {
            base: address as usize,
            len: bytes.len(),
        };
        Ok(process_vm_readv(
            self.0,
            &mut [IoSliceMut::new(bytes)],
            &[remote],
        )?)
    }

    pub fn read(&self, address: u64, bytes: &mut [u8]) -> Result<()> {
        whole(self.read_some(address, bytes)?, bytes.len())
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        let remote = RemoteIoVec {
            base: address as usize,
            len: bytes.len(),
        };
        whole(
            process_vm_writev(self.0, &[IoSlice::new(bytes)], &[remote])?,
            bytes.len(),
        )
    }

    /// An address as an offset in its file, with the function's name if `addr2line` knows it.
    pub fn locate(&self, address: u64) -> String {
        let Some((file, offset)) = self.file_offset(address) else {
            return format!("{address:#x}");
        };
        let offset = format!("{offset:#x}");
        let symbols = Command::new("addr2line")
            .args(["-Cfe", &file, &offset])
            .output();
        let symbols = symbols.map(|output| output.stdout).unwrap_or_default();
        let symbols = String::from_utf8_lossy(&symbols);
        format!("{} ({offset})", symbols.lines().next().unwrap_or(&file))
    }

    fn file_offset(&self, address: u64) -> Option<(String, u64)> {
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", self.0)).ok()?;
        let mappings = maps.lines().filter_map(|line| {
            let start = u64::from_str_radix(line.split_once('-')?.0, 16).ok()?;
            Some((start, &line[line.find('/')?..]))
        });
        let (_, file) = mappings.clone().rfind(|&(start, _)| start <= address)?;
        let (base, _) = mappings.clone().find(|&(_, name)| name == file)?;
        Some((file.to_owned(), address - base))
    }
}

fn whole(done: usize, wanted: usize) -> Result<()> {
    if done == wanted {
        Ok(())
    } else {
        Err("a memory access runs into an unmapped page".into())
    }
}

/// The 64-bit register of which `register` is a part.
pub fn general(registers: &mut Registers, register: iced_x86::Register) -> Option<&mut u64> {
    use iced_x86::Register as R;
    Some(match register.full_register() {
        R::RAX => &mut registers.rax,
        R::RBX => &mut registers.rbx,
        R::RCX => &mut registers.rcx,
        R::RDX => &mut registers.rdx,
        R::RSI => &mut registers.rsi,
        R::RDI => &mut registers.rdi,
        R::RBP => &mut registers.rbp,
        R::RSP => &mut registers.rsp,
        R::R8 => &mut registers.r8,
        R::R9 => &mut registers.r9,
        R::R10 => &mut registers.r10,
        R::R11 => &mut registers.r11,
        R::R12 => &mut registers.r12,
        R::R13 => &mut registers.r13,
        R::R14 => &mut registers.r14,
        R::R15 => &mut registers.r15,
        _ => return None,
    })
}

/// What `register` adds to an address.
pub fn address_part(registers: &mut Registers, register: iced_x86::Register) -> Option<u64> {
    match register {
        iced_x86::Register::FS => Some(registers.fs_base),
        iced_x86::Register::GS => Some(registers.gs_base),
        _ if register.is_segment_register() => Some(0),
        _ => general(registers, register).copied(),
    }
}
