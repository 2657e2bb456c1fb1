"""xlsx, ods and xls, which python-calamine reads in a worker process."""
