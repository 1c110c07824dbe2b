"""What this machine computes on."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import torch
from threadpoolctl import threadpool_limits


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def lane_count(device: torch.device) -> int:
    return torch.get_num_threads() if device.type == "cpu" else 1


@cache
def lanes(device: torch.device) -> ThreadPoolExecutor:
    """A thread for each core, which keeps its work to itself.

    Cores that share a batch wait for one another at every step. With one each, they never do.
    """
    return ThreadPoolExecutor(lane_count(device), "encoder", _keep_to_one_core)


def _keep_to_one_core() -> None:
    torch.get_num_threads()  # a thread's first call sets its limit, and would undo ours
    threadpool_limits(1, "openmp")  # unlike torch's setting, this holds for one thread alone


def has_int8() -> bool:
    """Whether oneDNN has quick products of bytes for this CPU."""
    return torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bfloat16. Emulating it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    allowed = torch.backends.cpu.get_cpu_capability() == "AVX512"  # ATEN_CPU_CAPABILITY may forbid
    return allowed and any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
