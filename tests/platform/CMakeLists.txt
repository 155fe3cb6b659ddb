skerry_tests(platform skerry::platform skerry::child_process)
