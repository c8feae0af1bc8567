export interface DailyTables {}
