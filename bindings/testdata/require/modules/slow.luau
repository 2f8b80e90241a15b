_G.loads = (_G.loads or 0) + 1
task.wait(1)
return { at = os.clock() }
