add_test(NAME layering COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_layering.py)
