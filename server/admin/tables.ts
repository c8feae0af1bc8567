export interface AdminTables {}
