# One machine whose GPUs share the weights, the gradients and the optimizer of a large backbone, such as vit5-large.
compute_environment: LOCAL_MACHINE
distributed_type: FSDP
mixed_precision: bf16
num_machines: 1
num_processes: 8
use_cpu: false
fsdp_config:
  fsdp_version: 2
  fsdp_auto_wrap_policy: TRANSFORMER_BASED_WRAP
  fsdp_transformer_layer_cls_to_wrap: T5Block  # MT5Block for mT5, or MBartEncoderLayer,MBartDecoderLayer for BARTpho
  fsdp_reshard_after_forward: true
  fsdp_state_dict_type: FULL_STATE_DICT  # a run resumes only from whole checkpoints
  fsdp_cpu_ram_efficient_loading: false  # every process has to load the backbone, to adapt its vocabulary
  fsdp_offload_params: false
