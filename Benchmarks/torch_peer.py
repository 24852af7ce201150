"""The offline peer on a GPU: overlap-add on cuFFT and cuBLAS, from host memory to host memory.

Usage: torch_peer.py INPUTS OUTPUTS TAPS FRAMES RUNS. Prints the median milliseconds with ordinary memory,
then with pinned memory, each for the best of three transform sizes.
"""

import statistics
import sys
import time

import torch


def convolve(audio: torch.Tensor, response: torch.Tensor, result: torch.Tensor, points: int) -> None:
    """`audio` is [input][frame], `response` [output][input][tap] and `result` [output][frame]."""
    frames = audio.shape[1]
    overlap = response.shape[2] - 1
    hop = points - overlap
    spectra = torch.fft.rfft(response.cuda(), points)
    blocks = torch.nn.functional.pad(audio.cuda(), (0, -frames % hop)).unflatten(1, (-1, hop))
    pieces = torch.fft.irfft(torch.einsum("ibf,oif->obf", torch.fft.rfft(blocks, points), spectra), points)
    pieces[:, 1:, :overlap] += pieces[:, :-1, hop:]
    result.copy_(pieces[:, :, :hop].flatten(1)[:, :frames].contiguous())
    torch.cuda.synchronize()


def check(audio: torch.Tensor, response: torch.Tensor, result: torch.Tensor) -> None:
    """Compares 1,000 seeded samples, spread over the outputs, with direct sums in double."""
    outputs, _, taps = response.shape
    samples = audio.cuda()
    backwards = response.cuda().flip(2)
    error = energy = 0.0
    for index, frame in enumerate(torch.randint(taps, audio.shape[1], (1000,)).tolist()):
        past = samples[:, frame + 1 - taps:frame + 1].double()
        exact = float((past * backwards[index % outputs].double()).sum())
        error += (float(result[index % outputs, frame]) - exact) ** 2
        energy += exact**2
    if not error <= 1e-10 * energy:
        sys.exit("PyTorch's output is wrong")


def milliseconds(audio: torch.Tensor, response: torch.Tensor, result: torch.Tensor, runs: int) -> float:
    medians = []
    smallest = max(18, (2 * response.shape[2] - 1).bit_length())
    for bits in range(smallest, smallest + 3):
        result.zero_()
        seconds = []
        for _ in range(runs + 1):  # The first makes the plans.
            start = time.perf_counter()
            convolve(audio, response, result, 1 << bits)
            seconds.append(time.perf_counter() - start)
        check(audio, response, result)
        medians.append(statistics.median(seconds[1:]))
        torch.cuda.empty_cache()
    return 1e3 * min(medians)


def main() -> None:
    inputs, outputs, taps, frames, runs = map(int, sys.argv[1:])
    torch.manual_seed(1)
    audio = (torch.rand(inputs, frames, device="cuda") - 0.5).cpu()
    response = (torch.rand(outputs, inputs, taps, device="cuda") - 0.5).cpu()
    result = torch.empty(outputs, frames)
    print(milliseconds(audio, response, result, runs))
    print(milliseconds(audio.pin_memory(), response.pin_memory(), result.pin_memory(), runs))


if __name__ == "__main__":
    main()
