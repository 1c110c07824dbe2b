"""Dense layers for a CPU, one for each kind of number. Several may be laid side by side."""

import torch
from torch import Tensor


class Float32:
    """Here BLAS is quicker than oneDNN, whose GELU is slow without AVX-512."""

    def __init__(self, *layers: torch.nn.Linear) -> None:
        self.weight = torch.cat([layer.weight.detach() for layer in layers]).T.contiguous()
        self.bias = torch.cat([layer.bias.detach() for layer in layers])

    def __call__(self, inputs: Tensor) -> Tensor:
        return (inputs @ self.weight).add_(self.bias)

    def gelu(self, inputs: Tensor) -> Tensor:
        return torch.nn.functional.gelu(self(inputs))

    def plus(self, inputs: Tensor, residual: Tensor) -> Tensor:
        return self(inputs).add_(residual)


class Int8(Float32):
    """Twice as quick, to about one part in a hundred. Each word piece has a scale of its own.

    A few inputs are always far larger than the rest. So their mean goes into the bias, and half
    of their spread into the weights, as in SmoothQuant (Xiao et al. 2023).
    """

    def __init__(self, exact: Float32, usual_inputs: Tensor) -> None:
        mean = usual_inputs.mean(dim=(0, 1))
        spreads = usual_inputs.std(dim=(0, 1))
        shares = (spreads.clamp(min=0.3 * spreads.median()) / exact.weight.norm(dim=1)).sqrt()
        self._stretch, self._shift = 1 / shares, -mean / shares
        self.bias = exact.bias + mean @ exact.weight
        weight = (exact.weight * shares[:, None]).T.contiguous()
        # AVX2 adds each two neighbouring products in 16 bits, where they must not overflow.
        pairs = weight.unflatten(1, (-1, 2))
        self._scales = torch.maximum(weight.abs().amax(1), pairs.sum(2).abs().amax(1)) / 127
        self._zeros = torch.zeros(len(weight), dtype=torch.int64)
        rounded = (weight / self._scales[:, None]).round().to(torch.int8)
        self.weight = torch.ops.onednn.qlinear_prepack(rounded, [512, len(shares)])

    def __call__(self, inputs: Tensor) -> Tensor:
        evened = torch.addcmul(self._shift, inputs, self._stretch)
        steps = evened.abs().amax(dim=-1, keepdim=True).div_(127).clamp_(min=1e-12)
        rounded = evened.div_(steps).add_(128.5).to(torch.uint8)
        weights, result = (self.weight, self._scales, self._zeros, None), (1.0, 0, torch.float32)
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 128, *weights, *result, "none", [], ""
        )
        return torch.addcmul(self.bias, products, steps, out=products)


class Int8ButFirst(Int8):
    """Every piece attends to the first, so an error in that one's value would be in them all."""

    def __init__(self, exact: Float32, usual_inputs: Tensor) -> None:
        super().__init__(exact, usual_inputs[:, 1:])
        self._exact = exact

    def __call__(self, inputs: Tensor) -> Tensor:
        outputs = super().__call__(inputs)
        outputs[:, 0] = self._exact(inputs[:, 0])
        return outputs


class Bfloat16:
    """Its weights are laid out once in oneDNN's blocks."""

    def __init__(self, *layers: torch.nn.Linear) -> None:
        weight = torch.cat([layer.weight.detach() for layer in layers])
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight, 1024)
        self._bias = torch.cat([layer.bias.detach() for layer in layers])

    def __call__(self, inputs: Tensor) -> Tensor:
        return _pointwise("default", inputs, self._weight, self._bias, "none", [], "")

    def gelu(self, inputs: Tensor) -> Tensor:
        return _pointwise("default", inputs, self._weight, self._bias, "gelu", [], "none")

    def plus(self, inputs: Tensor, residual: Tensor) -> Tensor:
        return _pointwise("binary", inputs, residual, self._weight, self._bias, "add")


def _pointwise(overload: str, *arguments: object) -> Tensor:
    """A product and an element-wise step in one kernel: the operator that torch.compile emits."""
    result: Tensor = getattr(torch.ops.mkldnn._linear_pointwise, overload)(*arguments)
    return result
