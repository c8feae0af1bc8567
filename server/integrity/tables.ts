export interface IntegrityTables {}
