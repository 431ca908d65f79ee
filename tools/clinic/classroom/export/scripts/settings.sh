# Read by setup.sh and run_autograder.
export PATH="$source_folder/venv/bin:$PATH"
export PYTHONPATH="$source_folder/python"
export CLINIC_DATA="${CLINIC_DATA:-$source_folder/data}"
clinic() { python3 -m clinic "$@"; }

