"""What front ends show: plain values, worded for the reader."""
