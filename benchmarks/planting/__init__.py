"""Plants deviations by editing the XML itself, with none of Zhangfa's reader or writer."""
