# What Maven runs: builds the JNI library in BUILD, and installs it under OUTPUT.
function(run)
  execute_process(COMMAND ${CMAKE_COMMAND} ${ARGN} RESULT_VARIABLE failed OUTPUT_QUIET)
  if(failed)
    message(FATAL_ERROR "The JNI library could not be built")
  endif()
endfunction()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
run(-S ${CMAKE_CURRENT_LIST_DIR} -B ${BUILD} -DJDK=${JDK} -DTERCEL_ARCHIVE=${ARCHIVE})
run(--build ${BUILD} --config Release --parallel ${cores})
run(--install ${BUILD} --config Release --prefix ${OUTPUT})
