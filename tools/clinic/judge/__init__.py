"""Every verdict on a lesson or a repair. Pure: nothing here touches a file or a process."""
