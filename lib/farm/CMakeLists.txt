rainshot_module(farm SOURCES job_script.cpp process.cpp slurm.cpp PUBLIC rainshot::core)
