"""time-liblinear.py DATA OUTPUT: answers each line of options with the seconds that training took, and saves the model."""
import sys
import time

import liblinearutil

problem = liblinearutil.problem(*liblinearutil.svm_read_problem(sys.argv[1]), bias=1)
for options in sys.stdin:
    start = time.perf_counter()
    model = liblinearutil.train(problem, liblinearutil.parameter(options))
    seconds = time.perf_counter() - start
    liblinearutil.save_model(sys.argv[2], model)
    print(seconds)
