"""Everything figreel knows about matplotlib's private names. No other module uses one."""
