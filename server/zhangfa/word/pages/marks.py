LEAVE_ALONE = "保持原样"
