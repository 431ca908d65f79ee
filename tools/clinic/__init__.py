"""The harness and command line of CUDA Clinic. Nothing in this package is a public interface."""

__version__ = "0.2.0"
