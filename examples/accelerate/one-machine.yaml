# One machine with eight A100s. `accelerate launch --num_processes 4` takes fewer.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
mixed_precision: bf16
num_machines: 1
num_processes: 8
gpu_ids: all
use_cpu: false
