# Two machines with eight A100s each. On each, add --machine_rank (0 or 1) and --main_process_ip (that of rank 0).
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
mixed_precision: bf16
num_machines: 2
num_processes: 16  # over all machines
main_process_port: 29500
rdzv_backend: static
same_network: true
gpu_ids: all
use_cpu: false
