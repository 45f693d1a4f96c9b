"""The command line under FSDP2 on CPU processes. accelerate shards only on GPUs, so it is told to here all the same."""

import sys

from accelerate import DistributedType, PartialState
from accelerate.state import AcceleratorState

from viconsformer.cli import main
from viconsformer.inference.sharding import is_sharded
from viconsformer.training.trainer import VQATrainer

stock_init, stock_evaluate = AcceleratorState.__init__, VQATrainer.evaluate


def init(self, *args, fsdp_plugin=None, **kwargs):
    stock_init(self, *args, fsdp_plugin=fsdp_plugin, **kwargs)
    if fsdp_plugin is not None:
        self.distributed_type = PartialState._shared_state["distributed_type"] = DistributedType.FSDP
        self.fsdp_plugin = fsdp_plugin


def evaluate(self, *args, **kwargs):
    print(f"sharded: {is_sharded(self.model)}")
    return stock_evaluate(self, *args, **kwargs)


AcceleratorState.__init__, VQATrainer.evaluate = init, evaluate
sys.exit(main())
